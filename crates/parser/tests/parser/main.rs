mod cases;
mod limits;
mod outline;
mod places;
mod properties;
mod text;
mod upstream;
