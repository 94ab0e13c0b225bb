//! Standard chess and Chess960.

use crate::variant::rules::rule_set::RuleSet;

pub(crate) struct Standard;

impl RuleSet for Standard {
    const NAME: &str = "standard";
    const TAG: &str = "Standard";
    const NUMBER: u8 = 0;
}
