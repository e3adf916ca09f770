// The yardstick on AgentScript, for a browser: people are turtles, and nodes sit on patches.
import { Model } from "./node_modules/agentscript/dist/agentscript.js";

const DT = 1 / 60,
  STEP = 2 * DT,
  TRIBE = 50,
  PACK = 10,
  DEPOT = 1000;
const WANDER = 0,
  FORAGE = 1,
  GATHER = 2,
  DEPOSIT = 3,
  SOCIALIZE = 4,
  REPORT = 5,
  SLEEP = 6,
  REST = 7,
  EAT = 8;
const TRAIT_OF = [0, 1, 1, 1, 2, 2, 3, 3, 3];
const ELDER = 3,
  GENERALIST = 4;
const { min, max, random, floor } = Math;

function unit(a, b) {
  let h = (a * 64 + b + 1) | 0;
  for (let i = 0; i < 2; i++) h = Math.imul(h ^ (h >>> 16), 0x045d9f3b);
  return ((h ^ (h >>> 16)) >>> 8) / 16777216;
}
const dist2 = (a, b) => (a.x - b.x) ** 2 + (a.y - b.y) ** 2;

// One shape for everything a person can walk to, so that the call site stays monomorphic.
class Place {
  constructor(x, y, kind = 0, amount = 0) {
    this.x = this.y = this.amount = 0.5; // doubles from the start, or V8 migrates every object mid-run
    this.x = x;
    this.y = y;
    this.kind = kind;
    this.amount = amount;
  }
}

function title(s) {
  const groups = [max(s[FORAGE], s[DEPOSIT]), s[GATHER], max(s[WANDER], s[REPORT]), s[SOCIALIZE]];
  let best = 0,
    second = 0,
    name = GENERALIST;
  for (let i = 0; i < 4; i++) {
    second = max(second, min(groups[i], best));
    if (groups[i] > best) {
      best = groups[i];
      name = i;
    }
  }
  return best < 15 || best < 1.5 * second ? GENERALIST : name;
}

class Village extends Model {
  constructor(people, thinkEvery) {
    const count = people / TRIBE;
    let cols = floor(Math.sqrt(count));
    while (count % cols) cols--;
    super({ minX: 0, maxX: cols * 32 - 1, minY: 0, maxY: (count / cols) * 25 - 1 });
    Object.assign(this, { count, cols, thinkEvery, personTicks: 0, night: false });
  }

  setup() {
    this.nodes = [];
    this.tribes = [];
    this.patches.ask((p) => {
      p.near = [];
    });
    for (let n = 0; n < this.count; n++) {
      const x = (n % this.cols) * 32,
        y = floor(n / this.cols) * 25;
      for (let k = 0; k < 32; k++) {
        const c = k * 25 + floor(unit(n, 32 + k) * 25);
        const node = new Place(x + (c % 32), y + floor(c / 32), k % 8 >= 5 ? 1 : 0, 100);
        this.nodes.push(node);
        this.patches.patchRectXY(node.x, node.y, 2).ask((p) => p.near.push(node));
      }
      const tribe = {
        x,
        y,
        centre: new Place(x + 16, y + 12),
        memory: [],
        calls: [],
        beat: n % 60,
        depots: [new Place(x + 14, y + 12, 0, 200), new Place(x + 18, y + 12, 1, 200)],
      };
      const houses = Array.from(
        { length: 10 },
        (_, h) => new Place(x + 12 + (h % 5) * 2, y + 9 + floor(h / 5) * 6),
      );
      this.tribes.push(tribe);
      this.turtles.create(TRIBE, (t) => {
        const id = t.id;
        t.setxy(x + 31 * unit(id, 7), y + 24 * unit(id, 8));
        t.tribe = tribe;
        t.phase = floor(id / 16) % this.thinkEvery;
        t.action = WANDER;
        t.hunger = 40 + 60 * unit(id, 5);
        t.energy = 40 + 60 * unit(id, 6);
        t.born = [0, 1, 2, 3, 4].map((k) => 0.3 + 0.4 * unit(id, k));
        t.traits = t.born.slice();
        t.skills = [0.5, 0, 0, 0, id % 25 ? 0 : 30, 0];
        t.skills[0] = 0; // made with a fraction so that V8 keeps it an array of doubles
        t.food = t.wood = t.age = t.reputation = t.health = 0.5; // likewise
        t.food = t.wood = t.age = t.reputation = 0;
        t.health = 100;
        t.foodPressure = t.woodPressure = 0.8;
        t.roam = new Place(x + 31 * unit(id, 9), y + 24 * unit(id, 10));
        t.home = houses[id % 10];
        t.known = [null, null];
        t.finds = [];
        t.title = GENERALIST;
        t.lastPatch = null;
      });
    }
  }

  step() {
    const tick = this.ticks + 1,
      phase = tick % this.thinkEvery;
    this.night = Math.sin(((9 + tick / 150) / 24) * 2 * Math.PI) < 0;
    for (let i = 0, nodes = this.nodes; i < nodes.length; i++)
      nodes[i].amount = min(100, nodes[i].amount + 2 * DT);
    for (const tribe of this.tribes) {
      for (const d of tribe.depots) d.amount *= 1 - 0.02 * DT;
      tribe.beat = (tribe.beat + 1) % 60;
      if (tribe.beat === 0) tribe.calls.length = 0;
      let faded = false;
      for (const e of tribe.memory) {
        e.confidence -= DT / 60;
        if (e.confidence <= 0) faded = true;
      }
      if (faded) tribe.memory = tribe.memory.filter((e) => e.confidence > 0);
    }
    this.personTicks += this.turtles.length;
    const dead = [];
    this.turtles.ask((t) => {
      if (t.phase === phase) this.decide(t);
      this.act(t);
      if (t.health <= 0) dead.push(t);
    });
    for (const t of dead) t.die();
  }

  decide(t) {
    const { traits, skills, known, born, hunger } = t;
    const busy = traits[1],
      social = traits[2],
      prudent = traits[3];
    const load = (t.food + t.wood) / PACK,
      tired = (100 - t.energy) * (0.5 + prudent);
    // Noise is 0..24: the common -12 changes no winner.
    let action = WANDER,
      s,
      best = 25 + 15 * traits[0] + 0.1 * skills[WANDER] + (known[0] ? 0 : 15) + 24 * random();
    s =
      (known[0]
        ? 0.6 * (100 - hunger) * (0.5 + prudent) +
          15 * busy +
          0.1 * skills[FORAGE] +
          15 * t.foodPressure
        : 0) +
      24 * random();
    if (s > best) {
      best = s;
      action = FORAGE;
    }
    s =
      (known[1] ? 10 + 20 * busy + 0.1 * skills[GATHER] + 20 * t.woodPressure : 0) + 24 * random();
    if (s > best) {
      best = s;
      action = GATHER;
    }
    s = (70 + 20 * busy) * load * load + 24 * random();
    if (s > best) {
      best = s;
      action = DEPOSIT;
    }
    s = 15 + 25 * social + 0.1 * skills[SOCIALIZE] + 0.3 * min(t.age, 60) + 24 * random();
    if (s > best) {
      best = s;
      action = SOCIALIZE;
    }
    s = (t.finds.length ? 25 + 8 * t.finds.length + 10 * social : 0) + 24 * random();
    if (s > best) {
      best = s;
      action = REPORT;
    }
    s = (this.night ? tired : 0) + 24 * random();
    if (s > best) {
      best = s;
      action = SLEEP;
    }
    s = 0.6 * tired + 24 * random();
    if (s > best) {
      best = s;
      action = REST;
    }
    s = (hunger < 25 ? 110 - 2 * hunger + 20 * prudent : 0) + 24 * random();
    if (s > best) action = EAT;
    t.action = action;

    const k = this.thinkEvery,
      used = TRAIT_OF[action],
      expressed = min(traits[used] + 0.0001 * k, 1);
    for (let i = 0; i < 5; i++) traits[i] += (born[i] - traits[i]) * 0.0002 * k;
    traits[used] = expressed;
    if (action < 6) skills[action] = min(skills[action] + 0.5 * DT * k, 100);
  }

  goal(t) {
    switch (t.action) {
      case WANDER:
        return t.roam;
      case FORAGE:
        return t.known[0];
      case GATHER:
        return t.known[1];
      case DEPOSIT:
        return t.tribe.depots[t.wood > t.food ? 1 : 0];
      case SOCIALIZE:
      case REPORT:
        return t.tribe.centre;
      case SLEEP:
        return t.home;
      case EAT:
        return t.food > 0 ? null : t.tribe.depots[0];
      default:
        return null;
    }
  }

  act(t) {
    const goal = this.goal(t),
      tribe = t.tribe;
    const dx = goal ? goal.x - t.x : 0,
      dy = goal ? goal.y - t.y : 0,
      d2 = dx * dx + dy * dy;
    let asleep = false;
    if (d2 > 0.25) {
      const f = STEP / Math.sqrt(d2);
      t.setxy(t.x + dx * f, t.y + dy * f); // cheaper than face() and forward(): no trigonometry
      const patch = t.patch;
      if (patch !== t.lastPatch) {
        t.lastPatch = patch;
        this.discover(t, patch);
      }
    } else if (t.action === SLEEP) asleep = true;
    else this.work(t, goal);

    t.energy = min(max(t.energy + (asleep ? 2.5 : t.action === REST ? 1 : -0.5) * DT, 0), 100);
    if (!asleep) t.hunger = max(t.hunger - 0.5 * DT, 0);
    if (t.hunger <= 15) t.health -= 0.8 * DT;
    t.age += DT;
    if (tribe.beat < 2) this.beat(t, tribe);
  }

  beat(t, tribe) {
    if (tribe.beat === 0) {
      t.title = title(t.skills);
      if (t.title === ELDER)
        tribe.calls.push({
          x: t.x,
          y: t.y,
          food: t.foodPressure,
          wood: t.woodPressure,
          age: t.age + DT,
        });
    } else {
      for (const call of tribe.calls) {
        if (t.age > call.age && dist2(call, t) <= 25) {
          t.foodPressure = call.food;
          t.woodPressure = call.wood;
          t.age = call.age;
        }
      }
    }
  }

  discover(t, patch) {
    for (const node of patch.near) {
      if (node.amount < 10) continue;
      t.known[node.kind] ??= node;
      if (
        t.finds.length < 4 &&
        !t.finds.includes(node) &&
        !t.tribe.memory.some((e) => e.node === node && e.confidence > 0.5)
      )
        t.finds.push(node);
    }
  }

  harvest(t, node, want) {
    if (!node) return 0;
    const q = min(want, node.amount);
    node.amount -= q;
    if (node.amount < 1) t.known[node.kind] = null;
    return q;
  }

  work(t, place) {
    const tribe = t.tribe,
      room = PACK - t.food - t.wood;
    switch (t.action) {
      case WANDER:
        place.x = tribe.x + 31 * random();
        place.y = tribe.y + 24 * random();
        break;
      case FORAGE: {
        const q = this.harvest(t, place, 12 * DT);
        t.hunger = min(t.hunger + q, 100);
        t.food += min(room, 0.25 * q);
        break;
      }
      case GATHER:
        t.wood += this.harvest(t, place, min(room, 4 * DT));
        break;
      case DEPOSIT: {
        const q = min(place.kind ? t.wood : t.food, DEPOT - place.amount);
        if (place.kind) t.wood -= q;
        else t.food -= q;
        place.amount += q;
        t.reputation += 0.1 * q;
        break;
      }
      case REPORT:
        for (const node of t.finds) {
          const entry = tribe.memory.find((e) => e.node === node);
          if (entry) entry.confidence = 1;
          else tribe.memory.push({ node, confidence: 1 });
        }
        t.finds.length = 0;
        if (t.age >= 1) this.consult(t, tribe);
        break;
      case SOCIALIZE:
        if (t.age >= 1) this.consult(t, tribe);
        break;
      case EAT:
        if (t.hunger >= 25) break;
        if (place) {
          const q = min(place.amount, 30);
          if (t.hunger > 15) t.reputation--;
          place.amount -= q;
          t.hunger += q;
        } else {
          t.hunger += t.food;
          t.food = 0;
        }
    }
  }

  consult(t, tribe) {
    for (let k = 0; k < 2; k++) {
      if (t.known[k]) continue;
      let best = Infinity;
      for (const { node } of tribe.memory) {
        const d = node.kind === k && node.amount >= 10 ? dist2(node, tribe.centre) : Infinity;
        if (d < best) {
          best = d;
          t.known[k] = node;
        }
      }
    }
    t.foodPressure = 1 - tribe.depots[0].amount / DEPOT;
    t.woodPressure = 1 - tribe.depots[1].amount / DEPOT;
    t.age = 0;
  }
}

/** Sets a village up, and times its steps alone. */
export function measure(people, ticks, thinkEvery) {
  const model = new Village(people, thinkEvery);
  model.setup();
  const start = performance.now();
  for (let i = 0; i < ticks; i++) model.step();
  const seconds = (performance.now() - start) / 1e3;
  const alive = [...model.turtles];
  return {
    seconds,
    values: [alive.length, alive.reduce((sum, t) => sum + t.hunger, 0) / alive.length],
  };
}
