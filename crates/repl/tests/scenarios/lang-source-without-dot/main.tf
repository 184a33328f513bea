module "x" {
  source = "modules/m"
}
