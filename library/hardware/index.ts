export { estimateArea, type Area } from './area.ts';
export { LANES as RAM_LANES, ROWS as RAM_ROWS, type ButterflyState, type ClockState, type Staged } from './clocks.ts';
export { ACCELERATED, DESIGN_COUNTS, publishedDesign, type Accelerated, type Design, type Workload } from './design.ts';
export { schedule, type Schedule, type ScheduledAttempt, type ScheduledTask, type ScheduledUnit } from './schedule.ts';
export { UNIT_KINDS, type UnitKind } from './timeline.ts';
export { ArithmeticUnit, measureLatencies, type Latencies, type UnitOperation } from './unit.ts';
