/** Whether the page stands before a fleet, and not one folder. Its server says so in the page itself. */
export const isFleet = document.documentElement.hasAttribute("data-fleet")
