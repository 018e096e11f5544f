const TIME = { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' } as const;

export const CLOCK = { ...TIME, second: '2-digit' } as const;
export const MOMENT = { ...TIME, month: 'short', day: 'numeric' } as const;

export const DOLLARS = { style: 'currency', currency: 'USD' } as const;
