/** How the partition key of a standing starts. */
export const STANDINGS = 'standings#';
