//! The JSON Schema of a scenario file, made from the types that read one. No page needs it.

use schemars::Schema;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use serde_json::{Value, json};

use crate::scenario::{Written, built_ins};

/// A file that extends another is a merge patch, in which any key may be left out or be null.
fn as_patch(schema: &mut Schema) {
    let or_null = |entry: &mut Value| {
        if entry.is_object() {
            let description = entry.as_object_mut().and_then(|entry| entry.remove("description"));
            *entry = json!({ "if": { "type": "null" }, "else": entry.take() });
            description.into_iter().for_each(|words| entry["description"] = words);
        }
    };
    schema.remove("required");
    schema.get_mut("additionalProperties").into_iter().for_each(or_null);
    let properties = schema.get_mut("properties").and_then(Value::as_object_mut);
    properties.into_iter().flat_map(|properties| properties.values_mut()).for_each(or_null);
}

/// It checks keys and types. Whether a scenario is whole and its formulas sound takes the engine.
pub fn schema() -> Value {
    let settings = SchemaSettings::draft07().with_transform(RecursiveTransform(as_patch));
    let mut schema = settings.into_generator().into_root_schema_for::<Written>().to_value();
    schema["title"] = json!("A Hexfolk scenario");
    schema["properties"]["extends"]["enum"] = built_ins().map(|scenario| scenario.name).collect();
    schema
}
