//! The types that a declaration can give.

use crate::core::schema::kind::Kind;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) enum OwnType {
    #[default]
    Real,
    Whole,
    Bool,
    Text,
    Choice,
    Image,
    Reference(Kind),
    Rows,
}

impl OwnType {
    pub fn all() -> Vec<Self> {
        let mut all = vec![Self::Real, Self::Whole, Self::Bool, Self::Text, Self::Choice, Self::Image];
        all.extend(Kind::WITH_IDS.map(Self::Reference));
        all.push(Self::Rows);
        all
    }

    /// As `workshop.ron` writes it.
    pub fn name(self) -> String {
        match self {
            Self::Reference(kind) => kind.struct_name(),
            plain => format!("{plain:?}"),
        }
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::all().into_iter().find(|ty| ty.name() == name)
    }

    pub fn is_number(self) -> bool {
        matches!(self, Self::Real | Self::Whole)
    }
}
