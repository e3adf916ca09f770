//! `hexfolk import`.

use std::path::PathBuf;

use clap::Args;
use hexfolk_engine::{DEFAULT_SEED, Link, Run, Source, property_for};
use hexfolk_import::{LARGEST_FILE, Preview};
use serde_json::json;

use crate::output::{self, Destination};
use crate::{Outcome, source};

#[derive(Args)]
pub struct Options {
    /// A PNG, GeoTIFF or CSV file
    file: PathBuf,
    /// The scenario to add the layer to: a built-in one's name, or a file
    #[arg(long, value_name = "SOURCE", default_value = "earth")]
    into: String,
    /// The scenario file to write; - is the standard output
    #[arg(short, long, value_name = "SCENARIO")]
    output: PathBuf,
    #[command(flatten)]
    reading: hexfolk_import::Options,
}

fn is_scenario(file: &[u8]) -> bool {
    let marks = ["extends", "village", "world"];
    matches!(Source::from_bytes(file), Ok(Source::File(json)) if marks.iter().any(|key| json.get(key).is_some()))
}

pub fn import(options: &Options) -> Outcome {
    let Options { file, into, output, reading } = options;
    let link = source::read(into)?.link;
    let destination = Destination::new(output, "a scenario", is_scenario)?;
    if !(link.commands.is_empty() && link.settings.is_empty()) {
        return Err(
            "--into: this link has changes of its own; give a scenario, or import on the page"
                .into(),
        );
    }
    let run = Run::open(&link)?;
    let (Some(world), Some(rules)) = (run.scale().world(), run.setting("world")) else {
        return Err(
            format!("--into: {} is a village, and layers are for a globe", run.title()).into()
        );
    };

    let bytes = source::contents(file, LARGEST_FILE)?;
    let Preview { mut import, description, .. } =
        hexfolk_import::read(&bytes, reading, world.atlas().globe().resolution())
            .map_err(|refusal| format!("{}: {refusal}", file.display()))?;

    let mut scenario = match &link.scenario {
        Source::BuiltIn(name) => json!({ "extends": name }),
        Source::File(scenario) => scenario.clone(),
    };
    if let Some(added) = property_for(&import, &json!({ "world": rules })) {
        scenario["world"]["hexes"][&import.property] = added.value[&import.property].clone();
    }
    // Earlier layers stay, and come first: each may cover a region of its own.
    let earlier = rules["imports"].as_object().cloned().unwrap_or_default();
    let last = earlier.values().filter_map(|layer| layer["order"].as_i64()).max().unwrap_or(0);
    let mut orders = (last + 1..).map(|order| i32::try_from(order).ok());
    for (name, _) in earlier.iter().filter(|(_, layer)| layer["order"].is_null()) {
        scenario["world"]["imports"][name]["order"] = json!(orders.next());
    }
    import.order = orders.next().flatten();
    let mut names = (1..).map(|nth| match nth {
        1 => import.property.clone(),
        _ => format!("{}_{nth}", import.property),
    });
    let name = names.find(|name| earlier.keys().all(|taken| !taken.eq_ignore_ascii_case(name)));
    scenario["world"]["imports"][name.unwrap_or_default()] = json!(import);

    // Nothing is written unless the very text would open.
    let text = format!("{scenario:#}\n");
    Run::open(&Link { scenario: Source::from_bytes(text.as_bytes())?, ..Link::default() })?;
    destination.write(text.as_bytes())?;
    let seed = link.seed.filter(|seed| seed != DEFAULT_SEED).map(|seed| {
        format!(" A scenario holds no seed: for the same world, run it with the seed {seed}.")
    });
    let report = format!("{description}\nWrote {}.{}", output.display(), seed.unwrap_or_default());
    Ok(output::report(report, Some(&destination))?)
}
