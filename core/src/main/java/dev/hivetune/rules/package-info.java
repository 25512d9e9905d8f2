/** The rules, one folder a topic. */
package dev.hivetune.rules;
