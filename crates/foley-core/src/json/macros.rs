//! One list of keys for both reading and writing, so that the two cannot drift apart.

/// Gives a `Default` struct a JSON form. Each line is `policy "key" => field`, where the policy is
/// `required`, `optional` (left out when at its default) or `flat` (shares this object).
/// `check` names a `fn(&Self, &Object)` for rules between members.
#[doc(hidden)]
#[macro_export]
macro_rules! json_object {
    ($name:ty { $($policy:ident $key:literal => $field:ident),* $(,)? } $(check $check:expr)?) => {
        impl $crate::json::Members for $name {
            fn read_members(object: &$crate::json::Object<'_>) -> Self {
                let mut value = Self::default();
                $($crate::json_object!(@read $policy object $key value.$field);)*
                $($check(&value, object);)?
                value
            }

            #[allow(unused_variables)]
            fn write_members(&self, members: &mut Vec<(String, $crate::json::Json)>) {
                let default = Self::default();
                $($crate::json_object!(@write $policy members $key self.$field, default.$field);)*
            }
        }

        $crate::json_object!(@form $name);
    };
    (@form $name:ty) => {
        impl $crate::json::Form for $name {
            fn read(field: &$crate::json::Field<'_>) -> Option<Self> {
                field.object(<Self as $crate::json::Members>::read_members)
            }

            fn write(&self) -> $crate::json::Json {
                let mut members = Vec::new();
                $crate::json::Members::write_members(self, &mut members);
                $crate::json::Json::Object(members)
            }
        }
    };
    (@read flat $object:ident $key:literal $place:expr) => {
        $place = $crate::json::Members::read_members($object)
    };
    (@read $policy:ident $object:ident $key:literal $place:expr) => {
        if let Some(read) = $object.$policy($key) {
            $place = read;
        }
    };
    (@write flat $members:ident $key:literal $value:expr, $default:expr) => {
        $crate::json::Members::write_members(&$value, $members)
    };
    (@write required $members:ident $key:literal $value:expr, $default:expr) => {
        $members.push(($key.to_owned(), $crate::json::Form::write(&$value)))
    };
    (@write optional $members:ident $key:literal $value:expr, $default:expr) => {
        if $value != $default {
            $members.push(($key.to_owned(), $crate::json::Form::write(&$value)));
        }
    };
}

/// Gives an enum of plain variants a JSON form: a name for each.
#[doc(hidden)]
#[macro_export]
macro_rules! json_names {
    ($name:ty { $($key:literal => $variant:ident),* $(,)? }) => {
        impl $crate::json::Form for $name {
            fn read(field: &$crate::json::Field<'_>) -> Option<Self> {
                field.one_of(&[$(($key, Self::$variant)),*])
            }

            fn write(&self) -> $crate::json::Json {
                $crate::json::Json::name_of(self, &[$(($key, Self::$variant)),*])
            }
        }
    };
}

/// Gives a [`Document`](crate::json::Document) serde impls that read and write its file's form.
#[doc(hidden)]
#[macro_export]
macro_rules! serde_document {
    ($name:ty) => {
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                $crate::json::Document::to_tree(self).serialize(to)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                let tree = $crate::json::Json::deserialize(from)?;
                let parsed = <Self as $crate::json::Document>::from_tree(&tree);
                parsed.into_result().map_err(serde::de::Error::custom)
            }
        }
    };
}
