//! Files that refer to other files.

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{fs, io};

use base64::Engine;
use serde_json::json;
use throng_import::Source;

use crate::gltf_file::{FLOOR, File};
use crate::levels::textured;
use crate::{assert_says, png, read_level};

fn with_buffer_at(uri: &str) -> Vec<u8> {
    let mut file = File::of(&FLOOR);
    file.json["buffers"][0]["uri"] = uri.into();
    file.json.to_string().into_bytes()
}

#[test]
fn a_buffer_is_found_however_its_name_is_spelled() {
    let folder = tempfile::tempdir().unwrap();
    let (model, binary) = (folder.path().join("a.gltf"), File::of(&FLOOR).binary);
    fs::create_dir(folder.path().join("data")).unwrap();
    for name in ["data/é b.bin", "100%25.bin"] {
        fs::write(folder.path().join(name), &binary).unwrap();
    }
    for uri in ["data/%C3%A9%20b.bin", "data/%E9%20b.bin", "data/é b.bin", ".\\Data\\é B.BIN", "100%25.bin"] {
        fs::write(&model, with_buffer_at(uri)).unwrap();
        let imported = read_level(&Source::file(&model)).unwrap();
        assert_eq!((imported.value.triangle_count(), &imported.files[0]), (1, &model), "{uri}");
        assert_eq!(fs::read(&imported.files[1]).unwrap(), binary);
    }
}

#[test]
fn a_data_uri_needs_no_file() {
    let payload = base64::engine::general_purpose::STANDARD.encode(File::of(&FLOOR).binary);
    let bytes = with_buffer_at(&format!("data:application/octet-stream;base64,{payload}"));
    assert_eq!(read_level(&Source::bytes("a.gltf", &bytes)).unwrap().value.triangle_count(), 1);
}

#[test]
fn import_from_bytes_never_looks_on_disk() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.bin"), File::of(&FLOOR).binary).unwrap();
    let error = read_level(&Source::bytes(folder.path().join("a.gltf"), &with_buffer_at("a.bin"))).unwrap_err();
    assert_says(error, "buffer 0: can't find a.bin");
}

#[test]
fn a_network_address_is_never_asked_for() {
    for uri in ["https://example.invalid/a.bin", "//example.invalid/a.bin", "\\\\example.invalid\\a.bin"] {
        let asked = Mutex::new(Vec::new());
        let resolver = |path: &Path| {
            asked.lock().unwrap().push(path.to_owned());
            Err(io::ErrorKind::NotFound.into())
        };
        let error = read_level(&Source::bytes("a.gltf", &with_buffer_at(uri)).with_resolver(&resolver)).unwrap_err();
        assert_says(error, "is on a network, which is never used");
        assert_eq!(*asked.lock().unwrap(), ["a.bin", "textures/a.bin"].map(PathBuf::from));
    }
}

#[test]
fn a_picture_that_is_missing_or_damaged_is_a_warning_and_a_plain_colour() {
    let resolver = |path: &Path| match path.to_str() {
        Some("cut.png") => Ok(png([0; 4])[..40].to_vec()),
        Some("lfs.png") => Ok(b"version https://git-lfs.github.com/spec/v1".to_vec()),
        _ => Err(io::ErrorKind::NotFound.into()),
    };
    for (uri, words) in [("gone.png", "can't find gone.png"), ("cut.png", "cut.png: it can't be"), ("lfs.png", "LFS")] {
        let mut file = textured([0; 4]);
        file.json["images"][0] = json!({"uri": uri});
        let imported = read_level(&Source::bytes("a.glb", &file.glb()).with_resolver(&resolver)).unwrap();
        assert_says(&imported.warnings[0], words);
        assert_eq!(imported.value.materials[0].texture, None);
    }
}
