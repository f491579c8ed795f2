//! A class as its course site delivers it.
