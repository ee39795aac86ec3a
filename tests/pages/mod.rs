//! The web pages, as files and in a headless browser, and the animation.

mod animation;
mod balance;
mod marks;
mod replay;
mod show;
#[cfg(unix)]
mod site;
