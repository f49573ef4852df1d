//! What only Foley's own crates use. None of it is promised.

use easy_ext::ext;
use foley_core::json::Json;

use crate::{ByPriority, Counters};

#[ext(CountersExt)]
pub impl Counters {
    /// As the trace has them.
    fn to_tree(&self) -> Json {
        let number =
            |(name, count): (&str, u64)| (name.to_owned(), Json::Number(count.to_string()));
        let by_queue = |(name, ByPriority { critical, normal, spam }): (&str, _)| {
            let counts = [("critical", critical), ("normal", normal), ("spam", spam)];
            (name.to_owned(), Json::Object(counts.map(number).into()))
        };
        let queued = [
            ("enqueued", self.enqueued),
            ("pending", self.pending),
            ("refusedFull", self.refused_full),
        ];
        let others = self.outcomes().into_iter().chain([("refusedInvalid", self.refused_invalid)]);
        Json::Object(queued.into_iter().map(by_queue).chain(others.map(number)).collect())
    }
}
