package dev.hivetune.syntax.tree;

import java.util.List;
import java.util.Optional;

public record ColumnDefinition(Name name, TypeName type, Optional<String> comment, List<Constraint> constraints) {}
