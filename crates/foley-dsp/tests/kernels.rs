//! Every instruction set against the scalar kernels.

use foley_dsp::{Kernels, SimdLevel, Slope, Step};
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

fn on_every_level(run: impl Fn(Kernels) -> Vec<f32>) {
    let bits = |level| -> Vec<u32> {
        run(Kernels::new(level).unwrap()).into_iter().map(f32::to_bits).collect()
    };
    let expected = bits(SimdLevel::Scalar);
    for level in SimdLevel::available() {
        assert_eq!(bits(level), expected, "{level:?}");
    }
}

fn slope() -> impl Strategy<Value = Slope> {
    prop_oneof![
        (0f32..2.0).prop_map(Slope::flat),
        (0f32..2.0, 0f32..2.0).prop_map(|(from, to)| Slope::new(from, to))
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn each_resampler_equals_the_scalar_one(
        noise in vec(-1f32..1.0, 251),
        octaves in prop_oneof![-1f64..1.5, -8f64..7.0],
        fraction: u32,
        frames in prop_oneof![Just(128), 0usize..400],
    ) {
        let step = Step::from_ratio(libm::exp2(octaves));
        on_every_level(|kernels| {
            let length = kernels.window(step, fraction, frames).len;
            let source: Vec<f32> = noise.iter().copied().cycle().take(length).collect();
            let mut output = vec![f32::NAN; frames];
            kernels.resample(&source, fraction, step, &mut output);
            assert!(output.iter().all(|sample| sample.is_finite() && *sample != 0.0));
            output
        });
    }

    #[test]
    fn each_mixer_equals_the_scalar_one(
        source in prop_oneof![vec(-1f32..1.0, 128), vec(-1f32..1.0, 0..200)],
        gains in [slope(), slope()],
    ) {
        on_every_level(|kernels| {
            let (mut left, mut right) = (vec![0.25; source.len()], vec![-0.5; source.len()]);
            kernels.spread(&source, &gains, &mut left, &mut right);
            kernels.mix(&source, gains[1], &mut left);
            [left, right].concat()
        });
    }
}

#[test]
fn a_source_shorter_than_its_window_gives_silence() {
    on_every_level(|kernels| {
        let step = Step::from_ratio(1.3);
        let source = vec![1.0; kernels.window(step, 7, 64).len - 1];
        let mut output = vec![1.0; 64];
        kernels.resample(&source, 7, step, &mut output);
        assert_eq!(output, [0.0; 64]);
        output
    });
}
