/** The strategies, one class each. */
package dev.hivetune.rules.aggregate.strategy;
