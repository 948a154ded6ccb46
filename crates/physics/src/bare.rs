use crate::Physics;

impl Physics {
    /// The world underneath, for timing this crate against rapier alone. It is unsupported.
    #[doc(hidden)]
    pub fn into_rapier(self) -> rapier3d::prelude::PhysicsWorld {
        self.rapier
    }
}
