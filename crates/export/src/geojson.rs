//! A globe's hexes as GeoJSON (RFC 7946).

use hexfolk_engine::{Fault, Scale};
use hexfolk_terms::{Task, pause};
use serde_json::json;

use crate::cell::{Cell, Digits};
use crate::entities::Members;
use crate::outline::outline;
use crate::{BATCH, Sink, refuse};

/// Writes a feature for each hex where the formula `filter` is not 0, or with none for every hex.
pub fn geojson<'a>(
    scale: &'a Scale,
    filter: Option<&'a str>,
    out: Sink<'a>,
) -> Task<'a, Result<(), Fault>> {
    Task::new(write(scale, filter.unwrap_or("1"), out))
}

async fn write(scale: &Scale, filter: &str, out: Sink<'_>) -> Result<(), Fault> {
    let Some(atlas) = scale.world().map(|world| world.atlas()) else {
        return Err(refuse(
            "GeoJSON is of a globe, and this is a village; export its hexes as CSV",
        ));
    };
    let (hexes, kept) = (Members::of(scale, "hexes").await?, scale.survey(filter)?);
    let peoples = Vec::from_iter(atlas.peoples(0));
    let names = hexes.names().chain(["identity.id", "identity.name", "identity.colour"]);
    let keys = Vec::from_iter(names.map(|name| format!("{}:", json!(name))));
    let mut text = String::from(r#"{"type":"FeatureCollection","features":["#);
    for (count, cell) in (0..kept.len()).filter(|&cell| kept[cell].abs() > 0.0).enumerate() {
        if count % BATCH == 0 {
            out(&text);
            text.clear();
            pause().await;
        }
        let largest =
            atlas.residents(cell as u32).reduce(|a, b| if b.size > a.size { b } else { a });
        let people =
            largest.map(|it| peoples[it.people]).map(|it| (it, format!("#{:06x}", it.colour)));
        let identity = people.as_ref().map_or([Cell::Empty; 3], |(people, colour)| {
            [Cell::Number(people.id as f64), Cell::Text(people.name), Cell::Text(colour)]
        });
        let index = atlas.globe().index(cell as u32);
        let (comma, geometry) = (if count == 0 { "" } else { "," }, geometry(index));
        text += &format!(
            "{comma}\n{{\"type\":\"Feature\",\"id\":\"{index:x}\",\"geometry\":{geometry},\"properties\":"
        );
        for (nth, (key, value)) in keys.iter().zip(hexes.row(cell).chain(identity)).enumerate() {
            text.extend([if nth == 0 { "{" } else { "," }, key]);
            match value {
                Cell::Empty => text += "null",
                Cell::Text(label) => text += &json!(label).to_string(),
                Cell::Number(number) => text += Digits::default().of(number),
            }
        }
        text += "}}";
    }
    out(&(text + "\n]}\n"));
    Ok(())
}

fn geometry(index: u64) -> String {
    let (kind, coordinates) = match &outline(index)[..] {
        [ring] => ("Polygon", serde_json::to_string(&[ring])),
        rings => ("MultiPolygon", serde_json::to_string(&Vec::from_iter(rings.chunks(1)))),
    };
    format!(r#"{{"type":"{kind}","coordinates":{}}}"#, coordinates.expect("they are numbers"))
}
