mod masks;
mod platformer;
