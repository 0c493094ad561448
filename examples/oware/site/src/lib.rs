//! Oware in a browser: `./site public examples/oware/site`.

plyworks_wasm::site!(plyworks::Registry::default().with(oware::ENTRY));
