//! A globe's hexes as GeoJSON (RFC 7946).

use hexfolk_engine::{Fault, Scale};
use serde_json::{Map, Value, json};

use crate::entities::Members;
use crate::outline::outline;
use crate::refuse;

/// A feature for each hex where the formula `filter` is not 0, or with none for every hex.
pub fn geojson(scale: &Scale, filter: Option<&str>) -> Result<String, Fault> {
    let Some(atlas) = scale.world().map(|world| world.atlas()) else {
        return Err(refuse(
            "GeoJSON is of a globe, and this is a village; export its hexes as CSV",
        ));
    };
    let (hexes, kept) = (Members::of(scale, "hexes")?, scale.survey(filter.unwrap_or("1"))?);
    let peoples = Vec::from_iter(atlas.peoples(0));
    let mut text = String::from(r#"{"type":"FeatureCollection","features":["#);
    for (count, cell) in (0..kept.len()).filter(|&cell| kept[cell].abs() > 0.0).enumerate() {
        let mut properties = Map::from_iter(hexes.names().map(String::from).zip(hexes.row(cell)));
        let largest =
            atlas.residents(cell as u32).reduce(|a, b| if b.size > a.size { b } else { a });
        let people = largest.map(|settlers| peoples[settlers.people]);
        for (name, value) in [
            ("identity.id", Value::from(people.map(|it| it.id))),
            ("identity.name", people.map(|it| it.name).into()),
            ("identity.colour", people.map(|it| format!("#{:06x}", it.colour)).into()),
        ] {
            properties.insert(name.to_owned(), value);
        }
        let index = atlas.globe().index(cell as u32);
        let geometry = match &outline(index)[..] {
            [ring] => json!({ "type": "Polygon", "coordinates": [ring] }),
            rings => {
                json!({ "type": "MultiPolygon", "coordinates": Vec::from_iter(rings.chunks(1)) })
            }
        };
        let (comma, properties) = (if count == 0 { "" } else { "," }, Value::Object(properties));
        text += &format!(
            "{comma}\n{{\"type\":\"Feature\",\"id\":\"{index:x}\",\"geometry\":{geometry},\"properties\":{properties}}}"
        );
    }
    Ok(text + "\n]}\n")
}
