package dev.faultline.cli.rules;

import picocli.CommandLine.Command;

@Command(
    name = "rules",
    description = "Check your own rule files, and preview their effect.",
    subcommands = RulesTestCommand.class)
public final class RulesCommand {}
