/** With commas between thousands. Intl would take longer to start than most commands take to run. */
export const grouped = (count: number | bigint): string => String(count).replace(/\B(?=(\d{3})+$)/g, ',');
