//! usage: bindgen MODULE.wasm FOLDER [--shrink]
//!
//! `--shrink` rewrites the module so that it is smaller once gzipped. Its panics then trap without a message.

mod idioms;
mod layout;
mod likeness;
mod locals;
mod module;
mod panics;
mod sharing;
#[cfg(test)]
mod tests;

use anyhow::{Result, bail};

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let (module, folder, shrinks) = match arguments.as_slice() {
        [module, folder] => (module, folder, false),
        [module, folder, flag] if flag == "--shrink" => (module, folder, true),
        _ => bail!("usage: bindgen MODULE.wasm FOLDER [--shrink]"),
    };
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(module)
        .out_name("jacobian")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)?;
    if shrinks {
        let path = format!("{folder}/jacobian_bg.wasm");
        std::fs::write(&path, shrunk(&std::fs::read(&path)?)?)?;
    }
    Ok(())
}

fn shrunk(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut module = module::Module::read(bytes)?;
    panics::trap_at_once(&mut module);
    module.functions.iter_mut().for_each(idioms::shorten);
    sharing::share_copies(&mut module)?;
    sharing::share_vectors(&mut module);
    module.functions.iter_mut().for_each(locals::renumber);
    let (order, indices) = layout::arrange(&mut module);
    module.write(&order, &indices)
}
