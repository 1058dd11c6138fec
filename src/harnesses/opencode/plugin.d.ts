/** The build turns the plugin into a string. */
declare module "*.plugin.js" {
  const text: string;
  export default text;
}
