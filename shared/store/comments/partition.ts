/** How the partition key of a comment's review starts. */
export const COMMENT_REVIEWS = 'comments#';
