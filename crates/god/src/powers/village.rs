//! Each power in a village, as ordinary commands.

use hexfolk_engine::Run;
use hexfolk_terms::{Subject, counted, figure, heading};
use hexfolk_village::{Cell, SettlementSight, Village};
use serde_json::{Value, json};

use super::target::Target;
use super::{Checked, Draft, Kind, Wish};
use crate::Outcome;
use crate::sight::{Condition, Lore, entries, homes, plural, rules};
use crate::words::{listed, mention};

/// How many settlements, or people, a wish for everyone reaches.
const MOST_TOWNS: usize = 4;
const MOST_PATIENTS: usize = 100;

/// How far from its target something may be put, in hexes.
const REACH: i32 = 12;

/// What is planted keeps this far from a plaza, to leave room for building.
const CLEARING: f32 = 3.5;

/// What `help` tries.
pub(super) fn remedies(run: &Run, lore: &Lore, target: &str) -> Vec<Vec<Wish>> {
    let wish = |kind, what: &str, amount| Wish::of(kind, what, target, amount);
    let settlements = run.evaluate("count(settlements)").unwrap_or(1.0);
    let trees = (run.scale().people() / settlements / 2.0).clamp(4.0, 40.0).round();
    let (food, plant) = (wish(Kind::Food, "", None), wish(Kind::Plant, "", Some(trees)));
    let wanting = |it: &&Condition| run.evaluate(&it.formula()).is_ok_and(|share| share < 0.75);
    let weather = lore.shares.iter().filter(wanting).map(|it| wish(Kind::Weather, &it.name, None));
    let mut remedies = Vec::new();
    if lore.diet.is_some() {
        remedies = vec![vec![food.clone()], vec![plant.clone()], vec![food.clone(), plant]];
    }
    remedies.extend(weather.take(2).map(|weather| vec![food.clone(), weather]));
    remedies.push(vec![Wish::of(Kind::Heal, "", "", None)]);
    remedies.extend(homes(run).first().map(|home| vec![wish(Kind::Build, home, None); 2]));
    remedies
}

/// A place that a wish is aimed at.
struct Place {
    cell: Cell,
    town: SettlementSight,
    name: String,
}

impl Draft<'_> {
    pub(super) fn in_village(
        &mut self,
        village: &Village,
        kind: Kind,
        wish: &Checked,
    ) -> Outcome<()> {
        match kind {
            Kind::Weather => return self.weather(wish),
            Kind::Heal | Kind::Injure => return self.touch(village, kind, wish),
            Kind::Food if wish.amount.is_none() && self.feed(village, wish.target)? => {
                return Ok(());
            }
            _ => {}
        }
        for place in self.places(village, wish.target)? {
            self.spot.get_or_insert(village.scene().grid().col_row(place.cell));
            let line = match kind {
                Kind::Food | Kind::Goods => self.give(village, wish, &place),
                Kind::Plant => self.plant(village, wish, &place),
                Kind::Settlers => self.settle(village, wish, &place),
                Kind::Build => self.build(village, wish, &place),
                Kind::Reveal => self.reveal(village, wish, &place),
                _ => Err(format!("`{}` must be the only wish", kind.name())),
            };
            self.miracle.says.say(line?);
        }
        Ok(())
    }

    fn places(&mut self, village: &Village, target: &str) -> Outcome<Vec<Place>> {
        let (scene, grid) = (village.scene(), village.scene().grid());
        let (cell, name) = match self.target(target)? {
            Target::All => {
                let whole = |town: SettlementSight| Place {
                    cell: town.plaza,
                    name: town.name.clone(),
                    town,
                };
                return Ok(scene.settlements().take(MOST_TOWNS).map(whole).collect());
            }
            Target::Point([col, row]) => {
                (grid.cell(col as i32, row as i32), format!("hex {col}, {row}"))
            }
            Target::One(subject) => {
                let named = mention(self.run.scale(), subject).ok_or("that is not on this map")?;
                (
                    scene.position(subject).and_then(|at| grid.cell_at(at)),
                    self.miracle.says.name(&named),
                )
            }
        };
        let cell = cell.ok_or_else(|| format!("{name} is not on the map"))?;
        let distance =
            |town: &SettlementSight| grid.centre(town.plaza).distance(grid.centre(cell)).to_bits();
        let town = scene.settlements().min_by_key(distance).ok_or("there is no settlement")?;
        Ok(vec![Place { cell, town, name }])
    }

    /// Sends a command to each of the nearest hexes that take it, until `count` have.
    fn scatter(
        &mut self,
        village: &Village,
        around: Cell,
        count: usize,
        command: &dyn Fn(Cell, [i32; 2]) -> Option<Value>,
    ) -> Outcome<Vec<[i32; 2]>> {
        let grid = village.scene().grid();
        let ([col, row], mut cells) = (grid.col_row(around), Vec::new());
        for (across, down) in (-REACH..=REACH).flat_map(|x| (-REACH..=REACH).map(move |y| (x, y))) {
            let away =
                |cell: Cell| (grid.centre(cell).distance(grid.centre(around)) * 100.0) as u64;
            cells.extend(
                grid.cell(col + across, row + down).map(|it| away(it) << 32 | u64::from(it.0)),
            );
        }
        cells.sort_unstable();
        let (mut taken, mut cause) = (Vec::new(), "nothing is free".to_owned());
        for cell in cells.into_iter().map(|key| Cell(key as u32)) {
            let at = grid.col_row(cell);
            match command(cell, at).filter(|_| taken.len() < count).map(|it| self.push(it)) {
                Some(Ok(())) => taken.push(at),
                Some(Err(refusal)) => cause = refusal,
                None => {}
            }
        }
        if taken.is_empty() { Err(format!("there is no room nearby: {cause}")) } else { Ok(taken) }
    }

    /// Into a depot of the item's if the settlement has one, and otherwise onto the ground.
    fn give(&mut self, village: &Village, wish: &Checked, place: &Place) -> Outcome<String> {
        let (item, town, scene) = (&wish.what, place.town.id, village.scene());
        let kinds = entries(self.run, "buildings").into_iter();
        let kinds =
            kinds.filter(|(_, it)| it["stores"][item].is_object() && it["recipe"].is_null());
        let depots = kinds.map(|(kind, _)| {
            let ours =
                format!("kind = \"{kind}\" and stage = \"standing\" and settlement.id = {town}");
            self.value(&format!("min(buildings, id + 1, {ours})")) as u32
        });
        let depot = depots.filter_map(|id| scene.building(id.checked_sub(1)?)).next();
        let at = scene.grid().col_row(depot.map_or(place.town.plaza, |depot| depot.cell));
        let command = |amount: f64| json!({ "type": "place_items", "item": item, "amount": amount as u32, "at": at });

        let diet = self.lore.diet.as_ref();
        let points =
            diet.and_then(|diet| Some(diet.full / diet.foods.iter().find(|it| it.0 == *item)?.1));
        let mouths = self.value(&format!("count(people, settlement.id = {town})"));
        let plenty = points.map_or(wish.count, |each| (each * mouths).clamp(1.0, 10_000.0));
        let mut amount = wish.amount.unwrap_or(plenty).round();

        let stored = format!("sum(settlements, {item})");
        let (before, untouched) = (self.value(&stored), self.trial.clone());
        self.push(command(amount))?;
        let fits = (self.value(&stored) - before).round();
        if wish.amount.is_none() && (1.0..amount).contains(&fits) {
            (self.trial, amount) = (untouched, fits);
            self.miracle.commands.pop();
            self.push(command(amount))?;
        }
        let many = plural(self.run, item);
        self.check(format!("{many} in store"), stored);
        self.check(
            format!("{many} on the ground"),
            format!("sum(piles, amount, item = \"{item}\")"),
        );
        let spilt = match fits {
            _ if fits >= amount => String::new(),
            0.0 => " It is left on the ground.".to_owned(),
            _ => format!(" Only {} fit in store; the rest is left on the ground.", figure(fits)),
        };
        Ok(format!("Give {} to {}.{spilt}", counted(amount as usize, item, &many), place.town.name))
    }

    fn node_label(&self, kind: &str) -> String {
        rules(self.run)["nodes"][kind]["label"].as_str().unwrap_or(kind).to_lowercase()
    }

    fn plant(&mut self, village: &Village, wish: &Checked, place: &Place) -> Outcome<String> {
        let (scene, kind) = (village.scene(), &wish.what);
        let plaza = scene.grid().centre(place.town.plaza);
        let planted =
            self.scatter(village, place.cell, wish.count.round() as usize, &|cell, at| {
                let clear = scene.node_at(cell).is_none()
                    && scene.grid().centre(cell).distance(plaza) >= CLEARING;
                clear.then(|| json!({ "type": "place_node", "kind": kind, "at": at }))
            })?;
        let label = self.node_label(kind);
        self.check(format!("hexes of {label}"), format!("count(nodes, kind = \"{kind}\")"));
        Ok(format!(
            "Plant {label} on {} near {}.",
            counted(planted.len(), "hex", "hexes"),
            place.name
        ))
    }

    fn settle(&mut self, village: &Village, wish: &Checked, place: &Place) -> Outcome<String> {
        let person = |_, at| Some(json!({ "type": "place_person", "at": at }));
        let placed = self.scatter(village, place.cell, wish.count.round() as usize, &person)?;
        self.check("people", "count(people)");
        Ok(format!("Send {} to {}.", counted(placed.len(), "settler", "settlers"), place.name))
    }

    fn build(&mut self, village: &Village, wish: &Checked, place: &Place) -> Outcome<String> {
        let site = |_, at| Some(json!({ "type": "build", "kind": wish.what, "at": at }));
        self.scatter(village, place.cell, 1, &site)?;
        self.check("building sites", "count(buildings, stage = \"site\")");
        Ok(format!("Mark out a site near {}: {}.", place.name, heading(&wish.what).to_lowercase()))
    }

    /// The place itself if one was named, and otherwise the nearest such node, an unseen one first.
    fn reveal(&mut self, village: &Village, wish: &Checked, place: &Place) -> Outcome<String> {
        let (scene, grid, label) =
            (village.scene(), village.scene().grid(), self.node_label(&wish.what));
        let (cell, what) = if matches!(
            self.target(wish.target)?,
            Target::Point(_) | Target::One(Subject::Hex(_) | Subject::Node(_))
        ) {
            (place.cell, format!("the land round {}", place.name))
        } else {
            let [col, row] = grid.col_row(place.cell);
            let away =
                format!("floor((hex.column - {col}) ^ 2 + (hex.row - {row}) ^ 2) * 1e7 + id + 1");
            let nearest = |test: &str| {
                let among = format!("kind = \"{}\" and {test}", wish.what);
                let id = (self.value(&format!("min(nodes, {away}, {among})")) % 1e7) as u32;
                scene.node(id.checked_sub(1)?)
            };
            let node = nearest("not hex.explored").or_else(|| nearest("hex.explored"));
            let node = node.ok_or_else(|| format!("this land has no {label}"))?;
            let [col, row] = grid.col_row(node.cell);
            (node.cell, format!("the {label} at hex {col}, {row}"))
        };
        self.push(json!({ "type": "reveal", "at": grid.col_row(cell), "radius": 3 }))?;
        self.check("explored hexes", "count(hexes, explored)");
        self.check("places known at the centre", "sum(settlements, entries)");
        Ok(format!("Show {} {what}.", place.town.name))
    }

    fn weather(&mut self, wish: &Checked) -> Outcome<()> {
        let condition = Condition::all(self.run).into_iter().find(|it| it.name == wish.what);
        let condition = condition.ok_or("weather: there is no such condition")?;
        let ([low, high], label) = (condition.range, condition.label());
        let span = format!("between {} and {}", figure(low), figure(high));
        let value = match wish.amount {
            Some(value) if (low..=high).contains(&value) => value,
            Some(value) => return Err(format!("{label}: {} is not {span}", figure(value))),
            None if condition.is_share() => high,
            None => return Err(format!("{label}: give a value {span}")),
        };
        self.push(json!({ "type": "set_condition", "name": condition.name, "value": value }))?;
        self.check(&label, condition.formula());
        let lasts = condition.every.map_or(String::new(), |every| {
            let left = self.lore.span(every - self.run.scale().step() % every);
            format!(" The rules take over again within {left}.")
        });
        self.miracle.says.say(format!("Set the {label} to {}.{lasts}", figure(value)));
        Ok(())
    }

    /// Has the miracle seen where someone stands, and gives her name.
    fn visit(&mut self, village: &Village, person: u32) -> Option<String> {
        let (scene, subject) = (village.scene(), Subject::Person(person));
        let cell = scene.position(subject).and_then(|at| scene.grid().cell_at(at));
        self.spot = self.spot.or(cell.map(|cell| scene.grid().col_row(cell)));
        mention(self.run.scale(), subject).map(|it| self.miracle.says.name(&it))
    }

    /// Returns whether the target is one person, with a stomach that could be filled.
    fn feed(&mut self, village: &Village, target: &str) -> Outcome<bool> {
        let Target::One(Subject::Person(person)) = self.target(target)? else { return Ok(false) };
        let fed = self.push(json!({ "type": "feed", "person": person })).is_ok();
        if fed {
            let name = self.visit(village, person).unwrap_or_default();
            self.miracle.says.say(format!("Fill the stomach of {name}."));
        }
        Ok(fed)
    }

    fn touch(&mut self, village: &Village, kind: Kind, wish: &Checked) -> Outcome<()> {
        let patients = match self.target(wish.target)? {
            Target::One(Subject::Person(id)) => vec![id],
            Target::All if kind == Kind::Heal => {
                let hurt = village.poll(HURT).map_err(|refusal| refusal.0)?.into_iter();
                hurt.filter(|(_, hurt)| *hurt > 0.0).map(|(id, _)| id).take(MOST_PATIENTS).collect()
            }
            _ => return Err(format!("{}: name the person, or select her", kind.name())),
        };
        let mut names = Vec::new();
        for person in patients {
            self.push(json!({ "type": kind.name(), "person": person }))?;
            names.extend(self.visit(village, person));
        }
        if names.is_empty() {
            return Err("nobody is hurt".to_owned());
        }
        self.check("wounded", format!("count(people, {HURT})"));
        self.miracle.says.say(format!("{} {}.", heading(kind.name()), listed(names)));
        Ok(())
    }

    /// Those who see a miracle are changed as the scenario's `witness` says.
    pub(super) fn witness(&mut self) -> Outcome<()> {
        for (stat, _) in entries(self.run, "witness") {
            self.check(format!("mean {stat}"), format!("mean(people, {stat})"));
        }
        self.push(
            self.spot.map_or(json!({ "type": "omen" }), |at| json!({ "type": "omen", "at": at })),
        )
    }
}

/// True of someone who is wounded.
const HURT: &str = "body.damage > 0";
