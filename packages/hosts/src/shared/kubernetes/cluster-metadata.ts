/** The metadata that an export from a cluster has, and that no author writes. */
export const SET_BY_CLUSTER: readonly string[] = [
  "uid",
  "resourceVersion",
  "generation",
  "creationTimestamp",
  "deletionTimestamp",
  "deletionGracePeriodSeconds",
  "managedFields",
  "selfLink",
];
