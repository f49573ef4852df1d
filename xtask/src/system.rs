//! Installing the system programs that a chore needs.

use std::process::Command;

use crate::cargo::{Outcome, is_installed, output, run};

/// Installs whichever of these Debian packages are missing. On another system it only names them.
pub fn need(packages: &[&str]) -> Outcome {
    if !is_installed("apt-get") {
        eprintln!("This needs what Debian calls {}.", packages.join(", "));
        return Ok(());
    }
    let is_there = |package: &&str| {
        let status =
            Command::new("dpkg-query").args(["-W", "-f", "${db:Status-Status}", package]).output();
        status.is_ok_and(|status| status.stdout == b"installed")
    };
    if packages.iter().all(is_there) {
        return Ok(());
    }
    let is_root = output(Command::new("id").arg("-u"))?.trim() == "0";
    let apt = |verb: &str| {
        let mut command = Command::new(if is_root { "env" } else { "sudo" });
        command.args(["DEBIAN_FRONTEND=noninteractive", "apt-get", verb, "-qq"]);
        command
    };
    run(&mut apt("update"))?;
    run(apt("install").args(["-y", "--no-install-recommends"]).args(packages))
}
