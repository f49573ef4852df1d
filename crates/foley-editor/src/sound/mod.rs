//! What the engine renders for the page. The page itself mixes nothing.

mod actions;
pub(crate) mod library;
pub(crate) mod remix;
pub(crate) mod response;
pub(crate) mod sessions;
pub(crate) mod traces;

use serde_json::Value;

use crate::http::Reply;

/// The length of the JSON `head` in four bytes, that, and then the floats, which start at a multiple of four.
fn samples_reply(head: &Value, samples: &[f32]) -> Reply {
    let mut head = head.to_string().into_bytes();
    head.resize(head.len().next_multiple_of(4), b' ');
    let mut body = [&(head.len() as u32).to_le_bytes()[..], &head].concat();
    samples.iter().for_each(|sample| body.extend_from_slice(&sample.to_le_bytes()));
    Reply::new("application/octet-stream", body)
}
