mod building;
mod queries;
