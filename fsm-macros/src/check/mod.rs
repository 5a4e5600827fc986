pub fn run(_: &crate::model::Model, _: &mut crate::diagnostics::Diagnostics) {}
