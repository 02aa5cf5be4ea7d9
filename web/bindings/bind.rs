//! `bind FILE.wasm NAME FOLDER` does the work of the `wasm-bindgen` command, in the version that Cargo.lock has.

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, file, name, folder] =
        <[String; 4]>::try_from(Vec::from_iter(std::env::args())).map_err(|_| "give three arguments")?;
    let mut bindgen = Bindgen::new();
    bindgen.web(true)?.typescript(true).remove_name_section(true).omit_default_module_path(true);
    Ok(bindgen.input_path(file).out_name(&name).generate(folder)?)
}
