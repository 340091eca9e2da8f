//! Completions and the man page, both made from the definition that gives `--help`.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;

use crate::Cli;
use crate::shared::{Destination, Failure};

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  gridwalk completions bash > ~/.local/share/bash-completion/completions/gridwalk"
)]
pub struct CompletionsArgs {
    /// The shell that will read the script
    shell: Shell,
    #[command(flatten)]
    destination: Destination,
}

#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridwalk man | man -l -")]
pub struct ManArgs {
    #[command(flatten)]
    destination: Destination,
}

pub fn completions(args: CompletionsArgs) -> Result<(), Failure> {
    // clap_complete panics on a failed write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "gridwalk", &mut script);
    args.destination.write_whole(&script)
}

pub fn man(args: ManArgs) -> Result<(), Failure> {
    let mut page = Vec::new();
    render_page(&mut page)?;
    args.destination.write_whole(&page)
}

/// One page for the whole program, with a section for each command.
fn render_page(page: &mut Vec<u8>) -> io::Result<()> {
    let mut program = Cli::command().disable_help_subcommand(true);
    program.build();
    let overview = Man::new(program.clone());
    overview.render_title(page)?;
    overview.render_name_section(page)?;
    overview.render_synopsis_section(page)?;
    overview.render_description_section(page)?;
    write_examples(&program, page)?;
    for command in program.get_subcommands() {
        writeln!(page, ".SH \"GRIDWALK {}\"", command.get_name().to_uppercase())?;
        let (man, mut sections) = (Man::new(command.clone()), Vec::new());
        man.render_synopsis_section(&mut sections)?;
        man.render_description_section(&mut sections)?;
        man.render_options_section(&mut sections)?;
        page.extend(String::from_utf8_lossy(&sections).replace("\n.SH ", "\n.SS ").bytes());
        write_examples(command, page)?;
    }
    Ok(())
}

fn write_examples(command: &clap::Command, page: &mut Vec<u8>) -> io::Result<()> {
    let Some(examples) = command.get_after_help() else { return Ok(()) };
    writeln!(page, ".PP\n.nf")?;
    for line in examples.to_string().lines() {
        writeln!(page, "\\&{}", line.replace('\\', "\\e").replace('-', "\\-").replace('\'', "\\(aq"))?;
    }
    writeln!(page, ".fi")
}
