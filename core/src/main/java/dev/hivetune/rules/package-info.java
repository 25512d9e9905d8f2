/** The rules: one folder a topic, and what they all share. */
package dev.hivetune.rules;
