//! Makes a world from its rules and a seed: land, then imports, then the first identities.

use std::rc::Rc;

use hexfolk_formula::{Machine, Program, Real};
use hexfolk_terms::{Instalment, Path, Refusal, Task, pause};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use xxhash_rust::xxh3::xxh3_64;

use crate::coast::Coast;
use crate::earth::Earth;
use crate::edit::Newcomers;
use crate::globe::Globe;
use crate::read::Kind;
use crate::rules::Rules;
use crate::spec::Founder;
use crate::state::{Keys, Populations, State};
use crate::world::World;

impl World {
    /// The world at turn 0.
    pub fn found(rules: Rc<Rules>, seed: &str) -> Result<World, Refusal> {
        World::founding(rules, seed).finish()
    }

    /// The same, a slice at a time.
    #[inline(never)]
    pub fn founding(rules: Rc<Rules>, seed: &str) -> Task<'_, Result<World, Refusal>> {
        Instalment::World.enter();
        Task::new(World::make(rules, seed))
    }

    async fn make(rules: Rc<Rules>, seed: &str) -> Result<World, Refusal> {
        let mut rng = ChaCha8Rng::seed_from_u64(xxh3_64(seed.as_bytes()));
        let [land, names, formulas, journeys] = [(); 4].map(|()| rng.next_u32());
        let count = rules.globe.count();
        let state = State {
            turn: 0,
            keys: Keys { land, names, formulas, journeys },
            terrain: Rc::new(vec![0; count]),
            hexes: (0..rules.hexes.len()).map(|_| Rc::new(vec![0.0; count])).collect(),
            populations: Populations {
                values: vec![Vec::new(); rules.populations.len()],
                ..Populations::default()
            },
            identities: Vec::new(),
            next_identity: 0,
            fallen: Default::default(),
            origin: None,
            voyages: Vec::new(),
            aftermaths: Vec::new(),
        };
        let coast = Rc::new(Coast::new(&state, &rules));
        let (mut world, cells) =
            (World::new(state, rules.clone(), coast), Vec::from_iter(0..count as u32));
        if rules.spec.earth {
            world.measure(&*Earth::get()?, &cells).await?;
        } else {
            world.generate(&cells, None).await;
        }
        world.check_land(&Path::new("world.terrains"))?;
        for (name, import) in rules.spec.imports.ordered(|import| import.order) {
            pause().await;
            world.import_at(&Path::new("world.imports").at(name), import)?;
        }
        for (name, founder) in rules.spec.identities.ordered(|founder| founder.order) {
            pause().await;
            let path = Path::new("world.identities").at(name);
            let (at, size, colour) =
                (world.birthplace(&path, founder)?, founder.size, founder.colour.clone());
            world.settle(&path, &Newcomers { at, size, name: Some(name.to_owned()), colour })?;
        }
        Ok(world)
    }

    /// Takes terrain and whatever properties were measured from the Earth, and starts the rest.
    async fn measure(&mut self, earth: &Earth, cells: &[u32]) -> Result<(), Refusal> {
        let rules = self.rules.clone();
        let path = Path::new("world.terrains");
        let find = |name: &String| {
            path.find("terrain", name, &rules.roster.terrains)
                .map_err(|_| path.refuse(format_args!("the Earth needs one called `{name}`")))
        };
        let terrains = earth.terrains.iter().map(find).collect::<Result<Vec<_>, _>>()?;
        self.set_terrain(
            cells,
            earth.terrain(&rules.globe).into_iter().map(|terrain| terrains[terrain] as u8),
        );
        for (property, name) in rules.roster.hexes.iter().enumerate() {
            pause().await;
            match earth.layer(name, &rules.globe) {
                Some(layer) => self.state.hexes[property] = Rc::new(layer),
                None => self.start_property(property, cells),
            }
        }
        Ok(())
    }

    /// Gives hexes their terrain and every property but `kept` from the scenario's formulas.
    ///
    /// Rain depends on where the sea is, terrain on rain, and what grows on terrain, so the two
    /// take turns.
    pub(crate) async fn generate(&mut self, cells: &[u32], kept: Option<usize>) {
        for round in 0..3 {
            if round > 0 {
                self.classify(cells);
            }
            for property in (0..self.rules.hexes.len()).filter(|&property| Some(property) != kept) {
                pause().await;
                self.start_property(property, cells);
            }
            pause().await;
        }
    }

    /// A hex takes the first terrain whose `where` is positive there, or else the last.
    fn classify(&mut self, cells: &[u32]) {
        let last = self.rules.terrains.len() - 1;
        let (mut terrains, mut open) =
            (vec![last as u8; cells.len()], Vec::from_iter(0..cells.len()));
        for (index, terrain) in self.rules.terrains[..last].iter().enumerate() {
            let mut fits = self
                .of_hexes(&terrain.place, &Vec::from_iter(open.iter().map(|&place| cells[place])))
                .into_iter();
            for place in open.extract_if(.., |_| fits.next() > Some(0.0)) {
                terrains[place] = index as u8;
            }
        }
        self.set_terrain(cells, terrains);
    }

    fn of_hexes(&self, program: &Program<f64>, cells: &[u32]) -> Vec<f64> {
        let reader = self.reader();
        Machine::default().column(program, &reader, &reader.some(Kind::Hexes, cells))
    }

    pub(crate) fn start_property(&mut self, property: usize, cells: &[u32]) {
        let values = self.of_hexes(&self.rules.hexes[property].start.1, cells);
        self.set_property(property, cells, values.into_iter().map(|value| value as f32));
    }

    pub(crate) fn set_property(
        &mut self,
        property: usize,
        cells: &[u32],
        values: impl IntoIterator<Item = f32>,
    ) {
        let column = Rc::make_mut(&mut self.state.hexes[property]);
        cells.iter().zip(values).for_each(|(&cell, value)| column[cell as usize] = value.normal());
    }

    pub(crate) fn set_terrain(&mut self, cells: &[u32], terrains: impl IntoIterator<Item = u8>) {
        let column = Rc::make_mut(&mut self.state.terrain);
        let water = |terrain: u8| self.rules.terrains[usize::from(terrain)].spec.water;
        let mut moved = false;
        for (&cell, terrain) in cells.iter().zip(terrains) {
            moved |=
                water(terrain) != water(std::mem::replace(&mut column[cell as usize], terrain));
        }
        if moved {
            self.coast = Rc::new(Coast::new(&self.state, &self.rules));
        }
    }

    /// The land nearest to where it says, or the land that its formula likes best.
    fn birthplace(&self, path: &Path, founder: &Founder) -> Result<[f64; 2], Refusal> {
        let globe = &self.rules.globe;
        let cell = match (founder.at, &founder.place) {
            (Some(at), None) => self.coast.landfalls(globe)[self.cell_at(path, at)? as usize],
            (None, Some(text)) => {
                let formula = path.at("where").formula(
                    text,
                    Some(Kind::Hexes.scope()),
                    &self.rules.lexicon.vocabulary,
                )?;
                let land = Vec::from_iter(
                    (0..globe.count() as u32).filter(|&cell| self.coast.is_land(cell)),
                );
                let fits = land.iter().zip(self.of_hexes(&Program::new([&formula]), &land));
                *fits
                    .fold(
                        (&land[0], f64::NEG_INFINITY),
                        |best, next| if next.1 > best.1 { next } else { best },
                    )
                    .0
            }
            _ => {
                return Err(path.refuse(
                    "it needs either `at`, a latitude and a longitude, or a `where` formula",
                ));
            }
        };
        Ok(Globe::degrees(globe.centre(cell)))
    }
}
