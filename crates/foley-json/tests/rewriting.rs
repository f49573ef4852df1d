//! Rewriting a file with the least change.

use foley_json::{Json, internal::JsonExt};
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

fn tree(text: &str) -> Json {
    Json::parse(text.as_bytes()).into_result().unwrap()
}

#[test]
fn what_is_the_same_keeps_its_comments_layout_and_spelling() {
    let old = "\u{feff}// top\r\n{\r\n\t\"b\": 2.0, // two\r\n\t\"a\": [\r\n\t\t{\"id\":7001}, // first\r\n\t\t{\"id\":\"x\",  \"gain\":1},\r\n\t],\r\n}\r\n";
    let same = tree(r#"{ "a": [{ "id": "7001" }, { "gain": 1, "id": "x" }], "b": 2 }"#);
    assert_eq!(same.rewrite(old.as_bytes()), old);
    let changed =
        tree(r#"{ "a": [{ "id": "7001" }, { "id": "x", "gain": 0.5 }, { "id": "y" }], "b": 2 }"#);
    assert_eq!(
        changed.rewrite(old.as_bytes()),
        old.replace("1},\r\n\t]", "0.5},\r\n\t\t{ \"id\": \"y\" },\r\n\t]")
    );
}

fn any_tree() -> impl Strategy<Value = Json> {
    let leaf = prop_oneof![
        (0..3).prop_map(|it: i32| Json::Number(it.to_string())),
        "[a\"\n]{0,2}".prop_map(Json::Text),
        any::<bool>().prop_map(Json::Bool)
    ];
    let object = |inner| {
        proptest::collection::btree_map("[a-d]", inner, 0..4)
            .prop_map(|it| Json::Object(it.into_iter().collect()))
    };
    object(
        leaf.prop_recursive(4, 60, 6, move |inner| {
            prop_oneof![vec(inner.clone(), 0..8).prop_map(Json::List), object(inner)]
        })
        .boxed(),
    )
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    /// The comment would be lost if the edit went wrong and the file were written afresh.
    #[test]
    fn any_tree_can_be_edited_into_any_other(old in any_tree(), new in any_tree(), is_compact: bool) {
        let old = if is_compact { format!("// kept\n{old}") } else { format!("// kept\n{old:#}") };
        let text = new.rewrite(old.as_bytes());
        prop_assert!(text.starts_with("// kept") && tree(&text).means(&new), "{text}");
    }
}
