module "platform" {
  source = "./platform"
}

module "app" {
  source  = "./app"
  network = module.platform.network
}
