//! Oware for Python: `pip install` this folder, and `plyworks.Game("oware")` works.

plyworks_py::module!(plyworks_oware, |games| games.with(oware::ENTRY));
