/// Writes a `with_` method for each named field.
#[doc(hidden)]
#[macro_export]
macro_rules! setters {
    ($($method:ident: $field:ident: $type:ty),* $(,)?) => {$(
        #[doc = concat!("Sets [`", stringify!($field), "`](Self::", stringify!($field), ").")]
        #[inline]
        #[must_use]
        pub fn $method(self, $field: $type) -> Self {
            Self { $field, ..self }
        }
    )*};
}
