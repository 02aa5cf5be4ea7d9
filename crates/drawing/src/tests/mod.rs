mod building;
mod draughtsman;
mod dxf;
mod generated;
