//! The language, tested from outside.

mod folk;

use folk::{FOUR, Folk, check};
use hexfolk_formula::{LongMachine, Machine, Part, Program, Real};
use proptest::prelude::*;

fn cases(file: &str) -> impl Iterator<Item = (&str, &str)> {
    file.lines()
        .filter(|line| !line.is_empty() && !line.starts_with("//"))
        .map(|line| line.split_once(" => ").unwrap())
}

fn explain(text: &str) -> Part {
    check(text).unwrap().explain::<f32>(&FOUR, &FOUR, 0)
}

fn outline(part: &Part) -> Vec<(&str, &str, f64)> {
    let parts = part.parts.iter();
    parts
        .map(|p| {
            (p.operator.as_deref().unwrap_or(""), p.label.as_deref().unwrap_or(&p.source), p.value)
        })
        .collect()
}

#[test]
fn formulas_have_their_listed_values_in_both_widths() {
    for (text, expected) in cases(include_str!("values.txt")) {
        let expected: f64 = expected.parse().unwrap();
        for value in [FOUR.column::<f64>(text)[0], FOUR.column::<f32>(text)[0].into()] {
            let near = (value - expected).abs() <= 1e-6 * expected.abs();
            assert!(value == expected || near && expected.is_finite(), "{text} gave {value}");
        }
    }
}

#[test]
fn mistakes_get_their_listed_messages() {
    for (text, expected) in cases(include_str!("errors.txt")) {
        assert_eq!(check(text).unwrap_err().to_string().lines().next(), Some(expected), "{text}");
    }
}

#[test]
fn an_error_points_at_its_place_on_a_later_line() {
    let error = check("# need\r\n1 +\r\n  2 * hungr").unwrap_err().to_string();
    assert_eq!(
        error,
        "line 3, column 7: unknown name `hungr`; did you mean `hunger`?\n    2 * hungr\n        ^^^^^"
    );
}

#[test]
fn oversized_formulas_are_refused_and_long_ones_work() {
    for deep in ["(", "-", "not ", "abs(", "2^"] {
        assert!(
            check(&(deep.repeat(3000) + "1")).unwrap_err().cause.contains("nested more than 64")
        );
    }
    assert!(check(&"1+".repeat(20_000)).unwrap_err().cause.contains("longer than 20000"));
    assert_eq!(FOUR.column::<f32>(&("hunger+".repeat(2000) + "0"))[0], 80_000.0);
}

#[test]
fn parts_that_double_each_other_explain_within_bounds() {
    let lets: String = (1..100).map(|n| format!("let a{n} = a{0} + a{0};", n - 1)).collect();
    fn size(part: &Part) -> usize {
        1 + part.parts.iter().map(size).sum::<usize>()
    }
    assert!(size(&explain(&format!("let a0 = hunger; {lets} a99"))) < 2_100);
}

#[test]
fn a_sum_splits_at_its_comments_and_opens_down_to_inputs() {
    let whole = explain("# need: how empty\n100 - hunger\n# fear\n- step + 2\n# habit\n+ 2 * step");
    assert_eq!((whole.value, &whole.label), (69.0, &None));
    assert_eq!(outline(&whole), [("", "need", 60.0), ("+", "fear", -5.0), ("+", "habit", 14.0)]);
    assert_eq!(whole.parts[0].note.as_deref(), Some("how empty"));
    assert_eq!(outline(&whole.parts[0]), [("", "100", 100.0), ("-", "hunger", 40.0)]);
    assert_eq!(outline(&whole.parts[1]), [("-", "step", 7.0), ("+", "2", 2.0)]);
}

#[test]
fn a_comment_reaches_only_as_far_as_the_next() {
    let whole = explain("# need\nhunger\n# skill\n* 2\n# base\n+ 1");
    assert_eq!(outline(&whole), [("", "hunger * 2", 80.0), ("+", "base", 1.0)]);
    assert_eq!(outline(&whole.parts[0]), [("", "need", 40.0), ("*", "skill", 2.0)]);
}

#[test]
fn named_parts_and_named_values_open_too() {
    let whole = explain("# half full\nlet half = hunger / 2;\nhalf * (title = \"Forager\")");
    assert_eq!(outline(&whole.parts[0]), [("", "half full", 20.0)]);
    assert_eq!(whole.parts[1].parts[0].text.as_deref(), Some("Forager"));
}

#[test]
fn draws_are_uniform_independent_and_repeatable() {
    let crowd = Folk { rows: 40_000, moment: 1 };
    let mean = |text| crowd.column::<f64>(text).iter().sum::<f64>() / 40_000.0;
    assert!((mean("random()") - 0.5).abs() < 0.01);
    assert!((mean("chance(0.2)") - 0.2).abs() < 0.01);
    assert!(mean("plusminus(1) * plusminus(1)").abs() < 0.01);
    assert!((mean("abs(plusminus(12))") - 6.0).abs() < 0.1);
    assert_eq!(mean("abs(plusminus(12)) <= 12"), 1.0);
    assert_eq!(crowd.column::<f32>("random()"), crowd.column::<f32>("random()"));
    assert_ne!(
        crowd.column::<f32>("random()"),
        Folk { moment: 2, ..crowd }.column::<f32>("random()")
    );
}

fn formulas() -> impl Strategy<Value = String> {
    let leaves = ["hunger", "step", "0", "2", "0.3", "random()", "mean(people, hunger)", "home.id"];
    let signs =
        ["+", "-", "*", "/", "%", "^", ">", "=", "and", "xor", "\n# note\n+", "\n# note\n*"];
    prop::sample::select(leaves.to_vec()).prop_map(String::from).prop_recursive(
        5,
        40,
        3,
        move |inner| {
            prop_oneof![
                (inner.clone(), prop::sample::select(signs.to_vec()), inner.clone())
                    .prop_map(|(a, sign, b)| format!("({a} {sign} {b} + 1)")),
                (
                    prop::sample::select(vec!["if", "clamp", "lerp", "smoothstep"]),
                    [inner.clone(), inner.clone(), inner]
                )
                    .prop_map(|(name, arguments)| format!("{name}({})", arguments.join(", "))),
            ]
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn an_explanation_has_the_very_value_used_in_a_shared_program(a in formulas(), b in formulas(), row in 0..250_usize) {
        let (crowd, formulas) = (Folk { rows: 250, moment: 3 }, [check(&a).unwrap(), check(&b).unwrap()]);
        let (program, mut machine) = (Program::<f32>::new(&formulas), Machine::default());
        machine.begin(&program, &crowd);
        let outputs = machine.run(&program, &crowd, 0..250);
        for (index, formula) in formulas.iter().enumerate() {
            let (used, shown) = (f64::from(outputs.get(index)[row]), formula.explain::<f32>(&crowd, &crowd, row).value);
            prop_assert!(used == shown || used.is_nan() && shown.is_nan(), "{used} against {shown}");
        }
    }

    #[test]
    fn long_blocks_give_the_values_that_short_ones_do(text in formulas(), rows in 0..2_100_usize) {
        let (crowd, program) = (Folk { rows, moment: 3 }, Program::new([&check(&text).unwrap()]));
        let bits = |values: Vec<f64>| Vec::from_iter(values.iter().map(|it| it.normal().to_bits()));
        let long = LongMachine::default().column(&program, &crowd, &crowd);
        prop_assert_eq!(bits(long), bits(crowd.column(&text)));
    }

    #[test]
    fn any_text_is_evaluated_or_refused_with_a_place(text in "([-+*/^%(),;=<>#\"\n é.0-9]|let |not |hunger|title|people|min|count|has){0,12}") {
        match check(&text) {
            Ok(formula) => prop_assert!(!formula.explain::<f64>(&FOUR, &FOUR, 0).source.is_empty()),
            Err(error) => prop_assert!(error.line <= text.split('\n').count()),
        }
    }
}
