//! Footstep libraries, as they are sold.

use foley_assets::internal::scan::FootstepClip;

#[test]
fn a_path_gives_its_surface_activity_modifier_and_variant() {
    let rows = [
        ("Footsteps_Rock/Footsteps_Rock_Walk/Footsteps_Rock_Walk_09.wav", "rock walk - 9"),
        ("Footsteps_Rock/Footsteps_Rock_Jump/Footsteps_Rock_Jump_Land_02.wav", "rock jump land 2"),
        (
            "Footsteps_Gravel/Footsteps_Gravel_Jump/Footsteps_Jump_Start_01.wav",
            "gravel jump start 1",
        ),
        (
            "Footsteps_Grass/Footsteps_Grass_Walk/Footsteps_Walk_Grass_Mono_47.wav",
            "grass walk - 47",
        ),
        ("Footsteps_Metal/Footsteps_Metal_Run/Footsteps_MetalV1_Run_15.wav", "metal run - 15"),
        ("Footsteps_Snow/Footsteps_Snow_Walk/Footsteps_Snow_Hard_Walk_12.wav", "snow walk hard 12"),
        (
            "Footsteps_DirtyGround/Footsteps_DirtyGround_Run/Footsteps_DirtyGround_Run_03.wav",
            "dirtyground run - 3",
        ),
        ("Footsteps_Lava/Footsteps_Lava_Jump/Footsteps_Land_04.wav", "lava jump land 4"),
        (
            "Footsteps_Lava/Footsteps_Lava_Walk/Footsteps_Lava_Bubbly_Walk_04.wav",
            "lava walk bubbly 4",
        ),
        ("Footsteps_Lava_Soft_Walk_2.wav", "lava walk soft 2"),
        ("Acme Audio/Footsteps/Wood/Running/07.ogg", "wood run - 7"),
        ("Acme/Acme_FS_Concrete_Run_48k_24bit_06.wav", "concrete run acme 6"),
        ("footsteps/moss/walk/step (3).wav", "moss walk - 3"),
        ("FootstepsGravelSprint11.WAV", "gravel sprint - 11"),
        ("footstepgrasswalk02.wav", "grass walk - 2"),
        ("FS.Tile.Walk.L.01.wav", "tile walk l 1"),
        ("steps\\snow_01.ogg", "snow walk - 1"),
        ("Footsteps_Sand_Run.wav", "sand run - 1"),
        ("Footsteps_Walk_05.wav", "- walk - 5"),
        ("pas/Footsteps_Pave\u{301}_Walk_01.wav", "pavé walk - 1"),
    ];
    let read = |path: &str| {
        let clip = FootstepClip::parse(path).unwrap();
        let [surface, modifier] =
            [clip.surface, clip.modifier].map(|text| text.unwrap_or("-".to_owned()));
        format!("{surface} {} {modifier} {}", clip.activity, clip.variant)
    };
    for (index, (path, expected)) in rows.into_iter().enumerate() {
        assert_eq!(read(path), expected, "{path}");
        let respelled = [
            path.to_lowercase(),
            path.to_uppercase(),
            path.replace('_', " "),
            path.replace('_', "-"),
            path.replace('_', " - "),
        ];
        respelled
            .iter()
            .filter(|_| index < 10)
            .for_each(|path| assert_eq!(read(path), expected, "{path}"));
    }
}

#[test]
fn what_is_no_footstep_is_not_read_as_one() {
    for path in [
        "explosion_01.wav",
        "ambience/water_01.ogg",
        "Preview.mp3",
        "",
        ".",
        "/",
        "9999999999999999999999.wav",
    ] {
        assert!(FootstepClip::parse(path).is_err(), "{path}");
    }
}
