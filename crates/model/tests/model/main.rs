//! Data that is built by hand.

use throng_animation::{Joint, Skeleton, Skin};
use throng_math::{Affine, Matrix3, Point3, Vector3, scalar};
use throng_model::{Character, Influences, Level, Mark, MarkKind, Material, Mesh, ModelError, Texture};

/// The side of an upright prism of radius 1 and height 1, with vertices shared between its faces.
fn prism(sides: u32) -> Mesh {
    let rim = (0..sides).map(|side| scalar::sin_cos(std::f32::consts::TAU * side as f32 / sides as f32));
    let positions = rim.flat_map(|(x, z)| [Point3::new(x, 0.0, z), Point3::new(x, 1.0, z)]).collect();
    let faces = (0..sides).map(|side| (2 * side, 2 * ((side + 1) % sides)));
    Mesh::new(
        positions,
        faces.flat_map(|(left, right)| [[left, right, left + 1], [left + 1, right, right + 1]]).collect(),
    )
}

fn assert_is_flat_shaded(mesh: &Mesh) {
    for (triangle, [a, b, c]) in mesh.triangles.iter().zip(mesh.triangle_corners()) {
        let face = (b - a).cross(&(c - a)).normalize();
        assert!(triangle.iter().all(|&vertex| (mesh.normals[vertex as usize] - face).norm() < 1e-5));
    }
}

#[test]
fn normals_are_flat_up_to_sharp_edges() {
    let square = prism(4);
    assert_eq!(square.positions.len(), 16);
    assert_is_flat_shaded(&square);
}

#[test]
fn normals_are_smooth_across_gentle_bends() {
    let round = prism(48);
    assert_eq!(round.positions.len(), 96);
    for (position, normal) in round.positions.iter().zip(&round.normals) {
        assert!((normal - Vector3::new(position.x, 0.0, position.z)).norm() < 0.03);
    }
}

#[test]
fn normals_and_winding_agree_after_a_shear_that_mirrors() {
    let mut mesh = prism(3);
    mesh.transform(&Affine::new(Matrix3::new(-3.0, 1.0, 0.0, 0.0, 2.0, 0.0, 0.5, 0.0, 1.0), Vector3::zeros()));
    assert_is_flat_shaded(&mesh);
    let middle = Vector3::new(0.5, 1.0, 0.0);
    assert!(
        mesh.positions.iter().zip(&mesh.normals).all(|(position, normal)| (position.coords - middle).dot(normal) > 0.0)
    );
}

#[test]
fn the_check_names_what_is_wrong_with_a_level() {
    type Damage = fn(&mut Level);
    let cases: [(Damage, &str); 6] = [
        (|level| level.meshes[0].triangles[1][2] = 99, "mesh 0: triangle 1 uses vertex 99, but there are 12"),
        (|level| level.meshes[0].uvs.push([0.0; 2]), "mesh 0: it has 12 positions, but 1 uvs"),
        (|level| level.meshes[0].positions[4].y = f32::NAN, "mesh 0: the position of vertex 4 is not a finite number"),
        (|level| level.materials.clear(), "mesh 0: it uses material 0, but there are 0"),
        (|level| level.materials[0].texture = Some(1), "material 0: it uses texture 1, but there are 1"),
        (|level| level.textures[0].width = 2, "texture 0: 2x1 RGBA takes 8 bytes, but there are 4"),
    ];
    for (damage, message) in cases {
        let mut level = Level::new(vec![prism(3)], vec![Material::default()], vec![Texture::new(1, 1, vec![0; 4])]);
        assert_eq!(level.check(), Ok(()));
        damage(&mut level);
        assert_eq!(level.check().unwrap_err().to_string(), message);
    }
}

#[test]
fn a_character_built_in_code_is_checked_before_it_is_measured() {
    let skeleton = Skeleton::new(vec![Joint::default()]).unwrap();
    let skin = Skin::bound_at_rest(&skeleton).unwrap();
    let mut character =
        Character::new(skeleton, skin, Vec::new(), vec![prism(3)], vec![Material::default()], Vec::new());
    assert!(character.fit(1.8).unwrap_err().to_string().contains("it has no influences"));

    character.meshes[0].influences = vec![Influences::rigid(1); 12];
    assert!(character.fit(1.8).unwrap_err().to_string().contains("vertex 0 uses skin entry 1, but there are 1"));

    character.meshes[0].influences.fill(Influences::rigid(0));
    assert_eq!(character.fit(1.8).unwrap().scale, 1.8);
    assert!(matches!(character.fit(0.0).unwrap_err(), ModelError::OutOfRange(it) if it.value == 0.0));
}

#[test]
fn a_mark_may_not_list_a_mesh_twice() {
    let corners = vec![Point3::origin(), Point3::new(0.0, 0.0, 1.0), Point3::new(1.0, 0.0, 0.0)];
    let mut door = Mark::new("gate", MarkKind::Door { is_open: false }, corners.clone());
    door.meshes = vec![0, 0];
    let level = Level::new(vec![Mesh::new(corners, vec![[0, 1, 2]])], vec![Material::default()], Vec::new());
    assert!(level.with_marks(vec![door]).check().unwrap_err().to_string().ends_with("it lists a mesh twice"));
}
