//! Event ids.

use easy_ext::ext;

use crate::Name;

#[ext(NameExt)]
pub impl Name<'_> {
    /// The name less its last dot-segment, if it has more than one.
    fn broader(self) -> Option<Self>
    where
        Self: Sized,
    {
        self.text().rsplit_once('.').map(|(rest, _)| Self::new(rest))
    }
}

/// Declares a binder's event ids as constants, and `ALL` as the list of them.
// A macro can be exported only from the root of its crate.
#[doc(hidden)]
#[macro_export]
macro_rules! __event_ids {
    ($($(#[$doc:meta])* $constant:ident = $id:literal;)*) => {
        $(
            #[doc = concat!("`", $id, "`")]
            $(#[$doc])*
            pub const $constant: $crate::Name<'static> = $crate::Name::new($id);
        )*

        /// Every id here.
        pub const ALL: &[$crate::Name<'static>] = &[$($constant),*];
    };
}
