//! Rules, notation, evaluation and search for Racing Kings and Drawless.
