use super::*;
pub(super) fn rules_out(_: Instance, _: &Dyadic) -> bool {
    false
}
