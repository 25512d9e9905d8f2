/** What rules match on: an aggregate or a join, taken apart. */
package dev.hivetune.plan.shape;
