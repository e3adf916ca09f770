//! The yardstick on Bevy's ECS, with its rules written by hand in one system: `bevy PEOPLE TICKS THINK_EVERY`.

mod land;
mod person;

use std::time::Instant;

use bevy_app::{App, First, PreUpdate, Update};
use bevy_ecs::prelude::*;
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};

use crate::land::Land;
use crate::person::Person;

/// Local to its system. As a resource it slows the whole loop.
struct Dice(SmallRng);

impl Default for Dice {
    fn default() -> Dice {
        Dice(SmallRng::seed_from_u64(1))
    }
}

fn decide_and_act(mut land: ResMut<Land>, mut dice: Local<Dice>, mut people: Query<&mut Person>) {
    let (land, dice) = (&mut *land, &mut dice.0);
    for mut person in &mut people {
        let person = &mut *person;
        if person.phase == land.phase {
            person.decide(land.night, || dice.random());
        }
        person.act(person.action, land, || dice.random());
    }
}

fn bury(mut commands: Commands, people: Query<(Entity, &Person)>) {
    for (entity, _) in people.iter().filter(|(_, person)| person.health <= 0.0) {
        commands.entity(entity).despawn();
    }
}

fn main() {
    let sizes = Vec::from_iter(std::env::args().skip(1).map_while(|word| word.parse().ok()));
    let [people, ticks, think_every]: [usize; 3] = sizes.try_into().expect("three whole numbers");
    let (land, mut app) = (Land::new(people, think_every), App::new());
    app.world_mut().spawn_batch(Vec::from_iter((0..people).map(|id| Person::new(id, &land))));
    app.insert_resource(land)
        .add_systems(First, |mut land: ResMut<Land>| land.step())
        .add_systems(PreUpdate, decide_and_act)
        .add_systems(Update, bury);
    // The first update builds the schedules.
    app.update();

    let start = Instant::now();
    (0..ticks).for_each(|_| app.update());
    let seconds = start.elapsed().as_secs_f64();
    let world = app.world_mut();
    let hungers = Vec::from_iter(world.query::<&Person>().iter(world).map(|person| person.hunger));
    let (alive, hunger) = (hungers.len(), hungers.iter().sum::<f32>() / hungers.len() as f32);
    println!(r#"{{"seconds": {seconds}, "values": [{alive}, {hunger}]}}"#);
}
