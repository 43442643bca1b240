//! The web page. It must be measured from inside a browser, so this runs `web/tests/benchmark.ts`.

use std::path::Path;
use std::process::Command;

pub fn measure() {
    let web = Path::new(env!("CARGO_MANIFEST_DIR")).join("web");
    if !web.join("dist").exists() {
        println!("  Skipped: run web/build first.");
        return;
    }
    let status = Command::new("npm").args(["run", "--silent", "bench"]).current_dir(web).status().unwrap();
    assert!(status.success(), "the page's benchmark failed");
}
