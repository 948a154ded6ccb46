//! glTF and GLB.

use serde_json::{Value, json};
use throng_bake::Agent;
use throng_import::{CharacterSettings, LevelSettings, Source};
use throng_jobs::Jobs;

use super::levels::picture;
use crate::{Verdict, packing, usage};

pub(crate) fn character(input: &[u8]) -> Verdict {
    let file = packing::glb(input);
    let (source, jobs) = (Source::bytes("a.glb", &file), Jobs::serial());
    let mut character = throng_import::character(&source, &CharacterSettings::default(), &jobs)?.value;
    _ = throng_import::clips(&source, &jobs).map(|clips| character.add_clips(&clips.value, None));
    usage::character(character)
}

pub(crate) fn level(input: &[u8]) -> Verdict {
    let file = packing::glb(input);
    let level = throng_import::level(&Source::bytes("a.glb", &file), &LevelSettings::default(), &Jobs::serial())?;
    usage::level(level.value, Agent::default())
}

pub(crate) fn character_seeds() -> Vec<Vec<u8>> {
    vec![seed(include_str!("../../seeds/figure.gltf")), packing::open_glb(throng_assets::BIRD)]
}

pub(crate) fn level_seeds() -> Vec<Vec<u8>> {
    let open = seed(include_str!("../../seeds/hall.gltf"));
    vec![packing::glb(&open), open]
}

/// A seed's accessors and buffer views have their numbers written out, under `floats`, `shorts` or `bytes`. This moves
/// them to the binary chunk, and adds a last view with a picture.
fn seed(text: &str) -> Vec<u8> {
    let mut json: Value = serde_json::from_str(text).unwrap();
    let (mut views, mut binary) = (Vec::new(), Vec::new());
    let mut store = |bytes: Vec<u8>| {
        views.push(json!({"buffer": 0, "byteOffset": binary.len(), "byteLength": bytes.len()}));
        binary.extend(&bytes);
        binary.resize(binary.len().next_multiple_of(4), 0);
        views.len() - 1
    };
    move_numbers(&mut json, &mut store);
    json["images"] = json!([{"bufferView": store(picture())}]);
    (json["bufferViews"], json["buffers"]) = (views.into(), json!([{}]));
    packing::join(&[json.to_string().into_bytes(), binary])
}

fn move_numbers(value: &mut Value, store: &mut impl FnMut(Vec<u8>) -> usize) {
    let encode = |kind: &str, number: f64| match kind {
        "floats" => (number as f32).to_le_bytes().to_vec(),
        "shorts" => (number as u16).to_le_bytes().to_vec(),
        _ => vec![number as u8],
    };
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| move_numbers(item, store)),
        Value::Object(object) => {
            for (kind, component) in [("floats", 5126), ("shorts", 5123), ("bytes", 5121)] {
                let Some(Value::Array(numbers)) = object.remove(kind) else { continue };
                let bytes = numbers.iter().filter_map(Value::as_f64).flat_map(|number| encode(kind, number));
                object.insert("bufferView".to_owned(), store(bytes.collect()).into());
                object.insert("componentType".to_owned(), component.into());
            }
            object.values_mut().for_each(|value| move_numbers(value, store));
        }
        _ => {}
    }
}
