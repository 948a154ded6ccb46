use crate::Desk;

#[cfg(target_os = "linux")]
#[test]
fn bash_completes_subcommands_flags_and_choices() {
    let desk = Desk::new();
    desk.write("throng.bash", desk.run("completions bash").stdout);
    for (typed, offered) in
        [("sim", "simulate"), ("bake --export-n", "--export-navmesh"), ("play --difficulty h", "hard")]
    {
        let script = format!(
            "source throng.bash; COMP_WORDS=(throng {typed}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1)); \
             _throng throng ${{COMP_WORDS[-1]}} ${{COMP_WORDS[-2]}}; echo ${{COMPREPLY[@]}}"
        );
        let bash = std::process::Command::new("bash").args(["-c", &script]).current_dir(desk.path("")).output();
        assert_eq!(String::from_utf8(bash.unwrap().stdout).unwrap().trim(), offered);
    }
}

#[test]
fn every_shell_has_a_script() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let answer = Desk::new().json(&format!("completions {shell}"));
        assert!(answer["script"].as_str().unwrap().contains("agent-radius"), "{shell}");
    }
}
