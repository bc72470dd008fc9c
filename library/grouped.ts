/** With commas between thousands. Intl would take longer to start than most commands take to run. */
export const grouped = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ',');
