//! What the front end keeps of a file: its paths as typed, its tokens, and the uses of its names.

mod paths;
