//! The typed API of toolspec-server: what `spec/` declares, and nothing else.

toolspec::include_api!();
