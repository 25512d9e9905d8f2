/** The bound plan: what each name refers to and where each column comes from. It needs no schema. */
package dev.hivetune.plan;
